package shop.web;

import static org.mockito.Mockito.when;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.MockMvc;
import shop.Fixtures;
import shop.ShopException;
import shop.catalog.Catalog;

@WebMvcTest(ProductController.class)
class ProductControllerTest {
    @Autowired
    private MockMvc mvc;
    @MockitoBean
    private Catalog catalog;

    @Test
    void showsAProduct() throws Exception {
        when(catalog.find("PAN-1")).thenReturn(Fixtures.pan(3));
        mvc.perform(get("/products/pan-1"))
                .andExpect(jsonPath("$.price").value(2000))
                .andExpect(jsonPath("$.availability").value("few left"));
    }

    @Test
    void anUnknownProductIsNotFound() throws Exception {
        when(catalog.find("CUP-1")).thenThrow(ShopException.notFound("CUP-1"));
        mvc.perform(get("/products/CUP-1"))
                .andExpect(status().isNotFound())
                .andExpect(jsonPath("$.detail").value("CUP-1 does not exist"));
    }

    @Test
    void pagesStartAtOne() throws Exception {
        when(catalog.search("pan", null, 1)).thenReturn(List.of(Fixtures.pan(3)));
        mvc.perform(get("/products?text=pan&page=2")).andExpect(jsonPath("$[0].sku").value("PAN-1"));
        mvc.perform(get("/products?page=0")).andExpect(status().isBadRequest());
    }
}
